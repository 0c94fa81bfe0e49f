AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src \
	$(CURSES_CFLAGS) $(CURL_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS) $(INIH_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNINGS)
LDADD = libtop429.a $(CURSES_LIBS) $(CURL_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS) $(INIH_LIBS) -lm
ARFLAGS = cr

bin_PROGRAMS = top429
top429_SOURCES = src/main.c

noinst_LIBRARIES = libtop429.a
libtop429_a_SOURCES = \
	src/base/alloc.c src/base/alloc.h \
	src/base/clock.c src/base/clock.h \
	src/base/embedded.c src/base/embedded.h \
	src/base/format.c src/base/format.h \
	src/base/random.c src/base/random.h \
	src/base/safe.c src/base/safe.h \
	src/base/settings_file.c src/base/settings_file.h \
	src/base/signals.c src/base/signals.h \
	src/base/text.c src/base/text.h \
	src/base/wakeup.c src/base/wakeup.h \
	src/base/when.c src/base/when.h \
	src/model/api.c src/model/api.h \
	src/model/focus.c src/model/focus.h \
	src/model/key_mask.c src/model/key_mask.h \
	src/model/logs.c src/model/logs.h \
	src/model/question.c src/model/question.h \
	src/model/reading.c src/model/reading.h \
	src/model/records.c src/model/records.h \
	src/model/records_json.c src/model/records_json.h \
	src/model/series.c src/model/series.h \
	src/model/snapshot.c src/model/snapshot.h \
	src/model/source.h \
	src/azure/azure.c src/azure/azure.h \
	src/azure/child.c src/azure/child.h \
	src/azure/cloud.c src/azure/cloud.h \
	src/azure/credentials.c src/azure/credentials.h \
	src/azure/document.c src/azure/document.h \
	src/azure/http.c src/azure/http.h \
	src/azure/job.c src/azure/job.h \
	src/azure/kql.c src/azure/kql.h \
	src/azure/log_decode.c src/azure/log_decode.h \
	src/azure/logs.c \
	src/azure/metric_decode.c src/azure/metric_decode.h \
	src/azure/metric_filter.c src/azure/metric_filter.h \
	src/azure/metric_table.c src/azure/metric_table.h \
	src/azure/metrics.c \
	src/azure/resource_decode.c src/azure/resource_decode.h \
	src/azure/resources.c \
	src/azure/sign_in.c src/azure/sign_in.h \
	src/azure/tokens.c src/azure/tokens.h \
	src/demo/answers.h \
	src/demo/demo.c src/demo/demo.h \
	src/demo/log_answers.c \
	src/demo/metric_answers.c \
	src/demo/scenarios.c \
	src/demo/world.c src/demo/world.h \
	src/recording/format.c src/recording/format.h \
	src/recording/gzip_lines.c src/recording/gzip_lines.h \
	src/recording/player.c src/recording/player.h \
	src/recording/recorder.c src/recording/recorder.h \
	src/recording/series_patch.c src/recording/series_patch.h \
	src/diagnose/advice.c \
	src/diagnose/assessment.c src/diagnose/assessment.h \
	src/diagnose/causes.c \
	src/diagnose/changes.c \
	src/diagnose/commands.c src/diagnose/commands.h \
	src/diagnose/evidence.c \
	src/diagnose/explain.c src/diagnose/explain.h \
	src/diagnose/finding.c src/diagnose/finding.h \
	src/diagnose/headline.c src/diagnose/headline.h \
	src/diagnose/heat.c \
	src/diagnose/judge.c \
	src/diagnose/log_view.c src/diagnose/log_view.h \
	src/diagnose/onset.c \
	src/diagnose/pool.c \
	src/diagnose/remedies.h \
	src/diagnose/scaling.c \
	src/diagnose/splits.c src/diagnose/splits.h \
	src/diagnose/steps.h \
	src/diagnose/story.c src/diagnose/story.h \
	src/diagnose/thresholds.c src/diagnose/thresholds.h \
	src/diagnose/timeline.c src/diagnose/timeline.h \
	src/diagnose/traffic.c \
	src/diagnose/verdict.c src/diagnose/verdict.h \
	src/diagnose/workload.c \
	src/fetch/fetcher.c src/fetch/fetcher.h \
	src/fetch/pace.c src/fetch/pace.h \
	src/fetch/plan.c src/fetch/plan.h \
	src/fetch/roster.c src/fetch/roster.h \
	src/fetch/schedule.c src/fetch/schedule.h \
	src/report/check.c \
	src/report/json.c \
	src/report/prose.c \
	src/report/report.h \
	src/report/subjects.c \
	src/ui/actions.c src/ui/actions.h \
	src/ui/canvas.c src/ui/canvas.h \
	src/ui/chart.c src/ui/chart.h \
	src/ui/clipboard.c src/ui/clipboard.h \
	src/ui/frame.c src/ui/frame.h \
	src/ui/header.c \
	src/ui/keys.c src/ui/keys.h \
	src/ui/page.c src/ui/page.h \
	src/ui/pane.c src/ui/pane.h \
	src/ui/screens.c src/ui/screens.h \
	src/ui/table.c src/ui/table.h \
	src/ui/terminal.c src/ui/terminal.h \
	src/ui/theme.c src/ui/theme.h \
	src/ui/travel.c src/ui/travel.h \
	src/ui/ui.c src/ui/ui.h \
	src/ui/view.c src/ui/view.h \
	src/ui/panes/charts.c \
	src/ui/panes/containers.c \
	src/ui/panes/digits.c \
	src/ui/panes/help.c \
	src/ui/panes/logs.c \
	src/ui/panes/operations.c \
	src/ui/panes/partitions.c \
	src/ui/panes/query.c \
	src/ui/panes/why.c \
	src/cli/commands.h \
	src/cli/config.c src/cli/config.h \
	src/cli/doctor.c \
	src/cli/explain_command.c \
	src/cli/options.c src/cli/options.h \
	src/cli/present.c \
	src/cli/record.c \
	src/cli/replay.c \
	src/cli/session.c src/cli/session.h \
	src/cli/watch.c

# Files that are built into the binary.

kql = \
	src/azure/kql/calls-joined.kql \
	src/azure/kql/calls.kql \
	src/azure/kql/is-read.kql \
	src/azure/kql/key-charges-legacy.kql \
	src/azure/kql/key-charges.kql \
	src/azure/kql/largest-keys.kql \
	src/azure/kql/requests-aggregated.kql \
	src/azure/kql/requests-api.kql \
	src/azure/kql/requests-legacy.kql \
	src/azure/kql/requests.kql \
	src/azure/kql/sizes-legacy.kql \
	src/azure/kql/sizes.kql \
	src/azure/kql/table-search.kql \
	src/azure/kql/tally.kql \
	src/azure/kql/texts-legacy.kql \
	src/azure/kql/texts.kql \
	src/azure/kql/top-clients.kql \
	src/azure/kql/top-keys.kql \
	src/azure/kql/top-shapes.kql

themes = \
	themes/colour-blind.ini \
	themes/dark.ini \
	themes/default.ini \
	themes/high-contrast.ini \
	themes/light.ini \
	themes/monochrome.ini

nodist_libtop429_a_SOURCES = embedded_files.c
CLEANFILES = embedded_files.c xterm.terminfo

embedded_files.c: build-aux/embed $(kql) $(themes) xterm.terminfo
	$(AM_V_GEN)$(SHELL) $^ >$@.tmp && mv $@.tmp $@

xterm.terminfo:
	$(AM_V_GEN)$(INFOCMP) -0 -q -Q2 xterm-256color | grep -o 'b64:.*' >$@.tmp && mv $@.tmp $@

EXTRA_DIST = build-aux/embed $(kql) $(themes)

# Tests. `make check` runs them all; the system tests mostly wait, so -j helps on any machine.

TESTS =
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B
AM_TESTS_ENVIRONMENT = export TOP429='$(abs_builddir)/top429' WIRE_SAMPLES='$(WIRE_SAMPLES)';
WIRE_SAMPLES = $(abs_srcdir)/../shared/azure/wire

if UNIT_TESTS
check_PROGRAMS = tests/unit/check
TESTS += tests/unit/check
endif
tests_unit_check_SOURCES = \
	tests/unit/base_test.c \
	tests/unit/decode_test.c \
	tests/unit/diagnose_test.c \
	tests/unit/layout_test.c \
	tests/unit/model_test.c \
	tests/unit/quoting_test.c \
	tests/unit/recording_test.c \
	tests/unit/schedule_test.c \
	tests/unit/support.c \
	tests/unit/support.h \
	tests/fuzz/targets.c tests/fuzz/targets.h
tests_unit_check_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS)
tests_unit_check_LDADD = $(LDADD) $(CHECK_LIBS)

system_tests = \
	tests/system/test_faults.py \
	tests/system/test_hangs.py \
	tests/system/test_recording.py \
	tests/system/test_reports.py \
	tests/system/test_screens.py \
	tests/system/test_sign_in.py
if SYSTEM_TESTS
TESTS += $(system_tests)
endif

EXTRA_DIST += $(system_tests) tests/system/fake_azure.py tests/system/harness.py \
	tests/system/screens tests/data tests/fuzz/corpus tests/fuzz/fuzzer.c tests/fuzz/run

.PHONY: bench coverage deb fuzz picture soak static

STANDIN = $(abs_srcdir)/../shared/standin

bench: top429
	$(srcdir)/build-aux/need htop btop azure-cli time
	$(STANDIN)/with-azure --only hot-key,crowded -- \
		$(STANDIN)/with-az-cli $(PYTHON) -B $(srcdir)/tests/bench.py $(SECTIONS)

soak: top429
	SOAK_SECONDS=600 $(PYTHON) -B $(srcdir)/tests/system/test_recording.py Soak

fuzz:
	$(srcdir)/build-aux/need clang libclang-rt-dev
	$(srcdir)/tests/fuzz/run

coverage:
	$(srcdir)/build-aux/need gcovr
	rm -rf build/coverage
	JOBS=8 $(srcdir)/build-aux/variant coverage check CFLAGS='-O0 --coverage -fprofile-update=atomic'
	cd build/coverage && gcovr --root ../source --filter ../source/src --fail-under-line 90 .

EXTRA_DIST += tests/bench.py

# Installing and packaging.

dist_man_MANS = docs/top429.1
dist_doc_DATA = README.md CHANGELOG.md LICENSE
manualdir = $(docdir)/docs
dist_manual_DATA = docs/architecture.md docs/configuration.md docs/dashboard.png docs/formats.md \
	docs/install.md docs/performance.md docs/reliability.md docs/sign-in.md docs/triage.md \
	docs/verdicts.md
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = completions/top429.bash
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = completions/_top429

picture: top429
	$(srcdir)/build-aux/need python3-pil python3-pyte fonts-dejavu-core
	/usr/bin/python3 -B $(srcdir)/docs/picture.py

deb: all
	$(srcdir)/build-aux/need dpkg-dev
	rm -rf build/deb
	$(MAKE) install-strip DESTDIR='$(abs_builddir)/build/deb/root' prefix=/usr \
		zshdir=/usr/share/zsh/vendor-completions
	$(srcdir)/build-aux/make-deb $(PACKAGE_VERSION)

static: top429-static

top429-static: $(top429_OBJECTS) libtop429.a build/curl/lib/libcurl.a
	$(AM_V_CCLD)$(LINK) -static -s $^ $$($(PKG_CONFIG) --static --libs ncursesw jansson inih openssl zlib) -lm

build/curl/lib/libcurl.a:
	$(srcdir)/build-aux/static-curl build/curl

CLEANFILES += top429-static

EXTRA_DIST += bootstrap build-aux/check-includes build-aux/make-deb build-aux/need \
	build-aux/static-curl build-aux/variant docs/picture.py
