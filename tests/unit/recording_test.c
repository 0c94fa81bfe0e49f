#include "support.h"

#include "model/log_records.h"
#include "recording/format.h"
#include "recording/player.h"
#include "recording/recorder.h"
#include "report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static char folder[32], path[64];

static void make_folder(void)
{
    snprintf(folder, sizeof folder, "/tmp/top429-test-XXXXXX");
    snprintf(path, sizeof path, "%s/recording", mkdtemp(folder));
}

static void remove_folder(void)
{
    unlink(path);
    rmdir(folder);
}

static void note(void *recorder, struct snapshot *snapshot)
{
    recorder_add(recorder, snapshot);
    recorder_flush(recorder);
}

static struct rig *recording(const char *scenario, struct recorder *recorder)
{
    struct rig *rig =
        rig_new(world_of(scenario), (struct focus){.appetite = APPETITE_TROUBLED}, false);
    rig->observe = note;
    rig->observer = recorder;
    rig_settle(rig);
    return rig;
}

/* As a replay tells it, which is without commands. */
static char *report_of(const struct snapshot *seen)
{
    struct snapshot *snapshot = snapshot_draft(seen);
    snapshot->replayed = true;
    struct thresholds thresholds = thresholds_default();
    struct assessment *assessment = assessment_make(snapshot, &thresholds, NULL);
    struct text text = {0};
    report_text(&text, &(struct report){.assessment = assessment});
    assessment_release(assessment);
    snapshot_release(snapshot);
    return text_take(&text);
}

static char *replayed(struct player *player, time_t when)
{
    struct snapshot *snapshot = player_seek(player, when);
    char *report = report_of(snapshot);
    snapshot_release(snapshot);
    return report;
}

static struct player *open_or_fail(const char *file, struct key_mask *mask)
{
    struct text error = {0};
    struct player *player = player_open(file, mask, NULL, &error);
    ck_assert_msg(player, "%s", error.bytes);
    return player;
}

static void fail_now_and_then(struct reading *reading)
{
    if ((reading->question.asked / 30 + reading->question.topic) % 11 == 0)
        failure_set(&reading->failure, FAILURE_NETWORK, "lost");
}

START_TEST(every_moment_replays_as_it_was_seen)
{
    enum { MOMENTS = 12, GAP = 6 * 60 + 30 };
    struct recorder *recorder = _i ? recorder_in_memory() : recorder_create(path);
    struct rig *rig = recording(_i ? "uneven-split" : "hot-partition", recorder);
    rig->tamper = fail_now_and_then;
    char *live[MOMENTS];
    for (int i = 0; i < MOMENTS; i++)
        live[i] = report_of(rig_run(rig, GAP)->snapshot);
    if (_i)
        ck_assert_int_eq(recorder_save(recorder, path), 0);
    ck_assert_int_eq(recorder_close(recorder), 0);
    rig_free(rig);

    struct player *player = open_or_fail(path, NULL);
    for (int step = 0; step < MOMENTS; step++) {
        int i = step * 5 % MOMENTS; /* forwards and backwards */
        char *report = replayed(player, NOW + (time_t)(i + 1) * GAP);
        ck_assert_msg(same_text(report, live[i]), "moment %d differs", i);
        free(report);
        free(live[i]);
    }
    ck_assert_ptr_null(player_flaw(player));
    player_close(player);
}
END_TEST

START_TEST(a_file_cut_anywhere_opens_as_far_as_it_goes)
{
    struct recorder *recorder = recorder_create(path);
    struct rig *rig = recording("hot-partition", recorder);
    struct stat status;
    stat(path, &status);
    off_t first_state = status.st_size;
    rig_run(rig, 35 * MINUTE);
    recorder_close(recorder);
    rig_free(rig);
    stat(path, &status);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
    ck_assert(!recorder_create(path) && errno == EEXIST);

    time_t end = NOW + 35 * MINUTE;
    for (off_t size = status.st_size - 3; size > first_state; size -= status.st_size / 40) {
        ck_assert_int_eq(truncate(path, size), 0);
        struct player *player = open_or_fail(path, NULL);
        assert_mentions(player_flaw(player), "cut off");
        ck_assert_int_le(player_span(player).end, end);
        ck_assert_int_ge(player_span(player).end, end - 3 * MINUTE);
        end = player_span(player).end;
        char *report = replayed(player, end);
        assert_mentions(report, "HOT PARTITION");
        free(report);
        player_close(player);
    }
}
END_TEST

START_TEST(adding_a_snapshot_never_touches_the_disk)
{
    struct recorder *recorder = recorder_create(path);
    struct rig *rig = rig_new(world_of("saturated"), (struct focus){0}, false);
    rig_settle(rig);
    recorder_add(recorder, rig_run(rig, MINUTE)->snapshot);
    struct stat before, after;
    stat(path, &before);
    ck_assert_int_eq(recorder_flush(recorder), 0);
    stat(path, &after);
    ck_assert_int_eq(before.st_size, 0);
    ck_assert_int_gt(after.st_size, 0);
    recorder_close(recorder);
    rig_free(rig);
}
END_TEST

/* Doing it again undoes it. */
static void flip_eight_bytes(off_t offset)
{
    unsigned char bytes[8];
    int fd = open(path, O_RDWR | O_CLOEXEC);
    ck_assert_int_eq(pread(fd, bytes, sizeof bytes, offset), sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] ^= 0x5a;
    ck_assert_int_eq(pwrite(fd, bytes, sizeof bytes, offset), sizeof bytes);
    close(fd);
}

START_TEST(damage_anywhere_costs_one_part_and_changes_no_figure)
{
    enum { PLACES = 23 };
    struct recorder *recorder = recorder_create(path);
    struct rig *rig = recording("hot-partition", recorder);
    const time_t end = NOW + 70 * MINUTE;
    char *live = report_of(rig_run(rig, end - NOW)->snapshot);
    recorder_close(recorder);
    rig_free(rig);
    struct stat status;
    stat(path, &status);

    int ends_kept = 0;
    for (off_t offset = 0; offset + 8 < status.st_size; offset += status.st_size / PLACES + 1) {
        flip_eight_bytes(offset);
        struct player *player = open_or_fail(path, NULL);
        struct span span = player_span(player);
        assert_mentions(player_flaw(player), "damaged; skipped");
        ck_assert(span.start >= NOW && span.end <= end && span.end >= NOW + HOUR);
        char *report = replayed(player, span.end);
        ck_assert(span.end < end || same_text(report, live));
        ends_kept += span.end == end;
        free(report);
        player_close(player);
        flip_eight_bytes(offset);
    }
    ck_assert_int_gt(ends_kept, PLACES * 2 / 3);
    free(live);
}
END_TEST

static const struct {
    const char *line;
    int times;
    const char *complaint;
} foreign[] = {
    {"{\"t\":1798859640,\"format\":\"top429-recording\",\"version\":3}\n", 1,
     "version 3 recording"},
    {"{\"hello\":1}\n", 1, "not a top429 recording"},
    {"", 0, "before its first reading"},
};

START_TEST(foreign_files_are_refused_by_name)
{
    gzFile file = gzopen(path, foreign[_i].times ? "w" : "wT");
    gzputs(file, foreign[_i].line);
    gzclose(file);
    struct text error = {0};
    ck_assert_ptr_null(player_open(path, NULL, NULL, &error));
    assert_mentions(error.bytes, path);
    assert_mentions(error.bytes, foreign[_i].complaint);
    text_free(&error);
}
END_TEST

START_TEST(an_endless_line_is_refused)
{
    static char block[1 << 20];
    gzFile file = gzopen(path, "w1");
    gzputs(file, "{\"t\":1798859640,\"format\":\"top429-recording\",\"version\":1}\n");
    for (int i = 0; i < 33; i++)
        gzwrite(file, memset(block, '[', sizeof block), sizeof block);
    gzclose(file);
    struct text error = {0};
    ck_assert_ptr_null(player_open(path, NULL, NULL, &error));
    assert_mentions(error.bytes, "limit of 32 MiB");
    text_free(&error);
}
END_TEST

/* Users' files must open for ever: never regenerate this one. */
START_TEST(a_version_1_file_still_opens)
{
    char *kept = source_path("tests/data/version-1.jsonl.gz");
    struct key_mask *mask = _i ? key_mask_new() : NULL;
    struct player *player = open_or_fail(kept, mask);
    char *report = replayed(player, player_span(player).end);
    assert_mentions(report, _i ? "28% refused since about 02:55Z; key 1 on range 2"
                               : "28% refused since about 02:55Z; key \"contoso\" on range 2");
    assert_mentions(report, "catalog-import");
    ck_assert(!_i || !mentions(report, "contoso"));
    ck_assert_ptr_null(player_flaw(player));
    free(report);
    player_close(player);
    key_mask_free(mask);
    free(kept);
}
END_TEST

START_TEST(damage_to_version_1_keeps_what_precedes_it)
{
    enum { PLACES = 12 };
    char *kept = source_path("tests/data/version-1.jsonl.gz");
    struct text bytes = {0};
    ck_assert(text_read_file(&bytes, kept, RECORDING_LINE_LIMIT));
    FILE *copy = fopen(path, "wb");
    fwrite(bytes.bytes, 1, bytes.length, copy);
    fclose(copy);
    struct player *whole = open_or_fail(kept, NULL);
    time_t start = player_span(whole).start, reached = start;
    for (size_t place = PLACES / 3; place < PLACES * 3 / 4; place++) {
        flip_eight_bytes((off_t)(bytes.length * place / PLACES));
        struct player *player = open_or_fail(path, NULL);
        assert_mentions(player_flaw(player), "damaged; skipped");
        ck_assert_int_eq(player_span(player).start, start);
        ck_assert_int_gt(player_next_mark(player, start), reached);
        reached = player_next_mark(player, start);
        char *report = replayed(player, reached), *truth = replayed(whole, reached);
        ck_assert(same_text(report, truth));
        free(report);
        free(truth);
        player_close(player);
        flip_eight_bytes((off_t)(bytes.length * place / PLACES));
    }
    player_close(whole);
    text_free(&bytes);
    free(kept);
}
END_TEST

/* Only gzip's checksum notices a digit that has changed, and it cannot say which. */
START_TEST(a_version_1_part_with_a_hidden_change_is_not_trusted)
{
    gzFile file = gzopen(path, "w0");
    for (int minute = 0; minute < 10; minute++)
        gzprintf(file, "{\"t\":%d,\"format\":\"top429-recording\",\"version\":1,\"n\":1}\n",
                 (int)NOW + minute * 60);
    gzclose(file);
    struct text bytes = {0}, error = {0};
    ck_assert(text_read_file(&bytes, path, RECORDING_LINE_LIMIT));
    const char *digit = memmem(bytes.bytes, bytes.length, "1}", 2);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    ck_assert_int_eq(pwrite(fd, "2", 1, digit - bytes.bytes), 1);
    close(fd);
    ck_assert_ptr_null(player_open(path, NULL, NULL, &error));
    assert_mentions(error.bytes, "damaged");
    text_free(&error);
    text_free(&bytes);
}
END_TEST

static struct reading *streams_from(time_t start, const char *seconds)
{
    struct reading *reading = reading_new(&(struct question){
        .topic = TOPIC_STREAMS, .account = "a", .span = {start, start + MINUTE}, .asked = NOW});
    ((struct stream_row *)records_add(&reading->records))->seconds = xstrdup(seconds);
    return reading;
}

/* After "0:5:0 1:6:0 2:7:1 4:8:0". */
static const struct {
    time_t shift;
    const char *seconds, *replayed, *written;
} streams[] = {
    {1, "0:6:0 1:7:1 3:8:0 4:9:2", "0:6:0 1:7:1 3:8:0 4:9:2", "9:2"},
    {1, "9:3:0 3:8:0 1:7:1 0:6:0", "0:6:0 1:7:1 3:8:0 9:3:0", "+5 3"},
    {0, "0:5:0 1:6:1 2:7:1", "0:5:0 1:6:1 2:7:1", "6:1 7:1"},
    {-2, "0:1:0 2:5:0", "0:1:0 2:5:0", "1 +1 5"},
    {60, NULL, NULL, ""},
};

START_TEST(a_second_of_a_stream_is_written_once)
{
    struct reading *readings[] = {streams_from(NOW, "0:5:0 1:6:0 2:7:1 4:8:0"),
                                  streams_from(NOW + streams[_i].shift, streams[_i].seconds)};
    json_t *lines[] = {line_of_reading(NOW, readings[0], NULL),
                       line_of_reading(NOW, readings[1], readings[0])};
    ck_assert_str_eq(line_text(json_array_get(json_object_get(lines[1], "records"), 0), "then"),
                     streams[_i].written);
    struct snapshot *draft = snapshot_draft(NULL);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert(line_apply(lines[i], RECORDING_VERSION, draft, NULL));
        json_decref(lines[i]);
        reading_release(readings[i]);
    }
    const struct stream_row *row = draft->accounts.items[0]->feeds.items[0].good->records.items;
    ck_assert_pstr_eq(row->seconds, streams[_i].replayed);
    snapshot_release(draft);
}
END_TEST

/* The sum of every point of a topic's series at one grain, whichever feeds hold them. */
static double total_of(const struct account *account, enum topic topic, time_t grain, int *feeds)
{
    double total = 0;
    FOR_EACH (feed, account->feeds) {
        const struct series_set *set = &feed->good->series;
        if (feed->good->question.topic != topic || set->grain != grain)
            continue;
        ++*feeds;
        total += slice_sum(slice_all(set), (struct match){0},
                           (struct span){set->start, series_end(set)});
    }
    return total;
}

static const struct {
    enum topic topic;
    int feeds;
    time_t grain;
} version_1_feeds[] = {
    {TOPIC_REQUESTS, 2, 5 * MINUTE}, /* long-requests and lookback */
    {TOPIC_METADATA, 1, 5 * MINUTE}, /* long-metadata */
    {TOPIC_RU, 1, 5 * MINUTE},       /* long-spend */
    {TOPIC_HEAT, 1, 5 * MINUTE},     /* long-heat */
    {TOPIC_HEAT, 2, MINUTE},         /* heat and onset-heat */
    {TOPIC_SPEND, 2, MINUTE},        /* spend and onset-spend */
    {TOPIC_HEAT, 1, HOUR},           /* week-heat */
    {TOPIC_LIMITS, 2, 5 * MINUTE},   /* limits and limit-history */
};

START_TEST(each_topic_of_version_1_keeps_its_series)
{
    char *kept = source_path("tests/data/0.1.0/long-window.jsonl.gz");
    struct player *player = open_or_fail(kept, NULL);
    struct snapshot *snapshot = player_seek(player, player_span(player).end);
    int feeds = 0;
    double total = total_of(snapshot->accounts.items[0], version_1_feeds[_i].topic,
                            version_1_feeds[_i].grain, &feeds);
    ck_assert_int_eq(feeds, version_1_feeds[_i].feeds);
    ck_assert_double_gt(total, 0);
    ck_assert_ptr_null(player_flaw(player));
    snapshot_release(snapshot);
    player_close(player);
    free(kept);
}
END_TEST

Suite *recording_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("recording", &tests);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    TCase *slow = slow_tests_of(suite);
    tcase_add_checked_fixture(slow, make_folder, remove_folder);
    tcase_add_loop_test(slow, every_moment_replays_as_it_was_seen, 0, 2);
    tcase_add_test(tests, a_file_cut_anywhere_opens_as_far_as_it_goes);
    tcase_add_loop_test(tests, foreign_files_are_refused_by_name, 0, COUNT_OF(foreign));
    tcase_add_test(tests, adding_a_snapshot_never_touches_the_disk);
    tcase_add_test(tests, damage_anywhere_costs_one_part_and_changes_no_figure);
    tcase_add_test(tests, an_endless_line_is_refused);
    tcase_add_loop_test(tests, a_version_1_file_still_opens, 0, 2);
    tcase_add_test(tests, damage_to_version_1_keeps_what_precedes_it);
    tcase_add_test(tests, a_version_1_part_with_a_hidden_change_is_not_trusted);
    tcase_add_loop_test(tests, a_second_of_a_stream_is_written_once, 0, COUNT_OF(streams));
    tcase_add_loop_test(tests, each_topic_of_version_1_keeps_its_series, 0,
                        COUNT_OF(version_1_feeds));
    return suite;
}
