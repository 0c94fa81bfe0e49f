/* A container, and what its rows open to. */
#include "ui/screens/screen.h"

static enum pane_id follow_harm(const struct scene *scene, enum pane_id pane)
{
    return pane == PANE_RATIO && scene_is_of_errors(scene) ? PANE_ERRORS : pane;
}

/* clang-format off */
const struct screen container_screen = {
    {PANE_PARTITIONS, PANE_HEAT_MAP, PANE_KEYS, PANE_OPERATIONS, PANE_THROTTLED, PANE_SPENDERS,
     PANE_CLIENTS, PANE_RU, PANE_SECONDS, PANE_RATIO},
    {ACTION_OPEN, ACTION_BACK, ACTION_WHY, ACTION_JUMP, ACTION_ZOOM, ACTION_COPY, ACTION_REGION,
     ACTION_STACK, ACTION_FILTER, ACTION_SORT, ACTION_COPY_REQUEST, ACTION_WINDOW, ACTION_COUNT},
    {{150, 36, {{10, {{3, {PANE_PARTITIONS, PANE_KEYS, PANE_OPERATIONS}},
                      {4, {PANE_HEAT_MAP, PANE_RU}},
                      {4, {PANE_RATIO, PANE_SECONDS}}}},
                {4, {{7, {PANE_THROTTLED, PANE_SPENDERS}}, {4, {PANE_CLIENTS}}}}}},
     {110, 25, {{9, {{2, {PANE_PARTITIONS, PANE_KEYS, PANE_OPERATIONS}},
                     {3, {PANE_HEAT_MAP, PANE_RU}}}},
                {2, {{3, {PANE_THROTTLED}}, {2, {PANE_CLIENTS}}}}}},
     {64, 16, {{8, {{1, {PANE_PARTITIONS}}, {1, {PANE_HEAT_MAP}}}},
               {7, {{1, {PANE_KEYS}}, {1, {PANE_OPERATIONS}}}},
               {5, {{1, {PANE_THROTTLED}}}}}},
     {0, 0, {{1, {{1, {PANE_PARTITIONS}}}},
             {1, {{1, {PANE_KEYS}}}}}}},
    follow_harm,
    .companions = {PANE_REQUESTS},
    .glance_from = 32};

const struct screen partition_screen = {
    {PANE_PARTITION, PANE_PARTITION_KEYS, PANE_PARTITION_HEAT, PANE_SECONDS},
    {ACTION_OPEN, ACTION_BACK, ACTION_COPY, ACTION_WHY, ACTION_JUMP, ACTION_FILTER, ACTION_SORT,
     ACTION_REGION, ACTION_COPY_REQUEST, ACTION_COUNT},
    {{110, 28, {{1, {{1, {PANE_PARTITION}}, {1, {PANE_PARTITION_KEYS}}}},
                {1, {{1, {PANE_PARTITION_HEAT}}}},
                {1, {{1, {PANE_SECONDS}}}}}},
     {110, 20, {{1, {{1, {PANE_PARTITION}}, {1, {PANE_PARTITION_KEYS}}}},
                {1, {{1, {PANE_PARTITION_HEAT}}, {1, {PANE_SECONDS}}}}}},
     {64, 16, {{2, {{1, {PANE_PARTITION}}}},
               {3, {{1, {PANE_PARTITION_KEYS}}}},
               {4, {{1, {PANE_PARTITION_HEAT}}, {1, {PANE_SECONDS}}}}}},
     {0, 0, {{3, {{1, {PANE_PARTITION_KEYS}}}},
             {2, {{1, {PANE_PARTITION_HEAT}}}}}}},
    .start = PANE_PARTITION_KEYS};

const struct screen key_screen = {
    {PANE_KEY, PANE_KEY_SHAPES, PANE_SECONDS, PANE_RU},
    {ACTION_OPEN, ACTION_BACK, ACTION_COPY, ACTION_WHY, ACTION_JUMP, ACTION_COPY_REQUEST,
     ACTION_COUNT},
    {{110, 28, {{1, {{1, {PANE_KEY}}}},
                {1, {{1, {PANE_KEY_SHAPES}}}},
                {1, {{1, {PANE_SECONDS}}}},
                {1, {{1, {PANE_RU}}}}}},
     {0, 14, {{1, {{1, {PANE_KEY}}}},
              {1, {{1, {PANE_KEY_SHAPES}}}},
              {1, {{1, {PANE_SECONDS}}}}}},
     {0, 0, {{1, {{1, {PANE_KEY}}}},
             {1, {{1, {PANE_KEY_SHAPES}}}}}}},
    .start = PANE_KEY_SHAPES};

const struct screen client_screen = {
    {PANE_CLIENT, PANE_CLIENT_SHAPES, PANE_RU, PANE_RATIO},
    {ACTION_OPEN, ACTION_BACK, ACTION_COPY, ACTION_WHY, ACTION_JUMP, ACTION_STACK,
     ACTION_COPY_REQUEST, ACTION_COUNT},
    {{110, 28, {{1, {{1, {PANE_CLIENT}}}},
                {1, {{1, {PANE_CLIENT_SHAPES}}}},
                {1, {{1, {PANE_RU}}, {1, {PANE_RATIO}}}}}},
     {0, 14, {{1, {{1, {PANE_CLIENT}}}},
              {1, {{1, {PANE_CLIENT_SHAPES}}}},
              {1, {{1, {PANE_RU}}}}}},
     {0, 0, {{1, {{1, {PANE_CLIENT}}}},
             {1, {{1, {PANE_CLIENT_SHAPES}}}}}}},
    .start = PANE_CLIENT_SHAPES};

const struct screen operation_screen = {
    {PANE_OPERATION_SHAPES, PANE_OPERATIONS, PANE_CLIENTS, PANE_RU},
    {ACTION_OPEN, ACTION_BACK, ACTION_COPY, ACTION_WHY, ACTION_JUMP, ACTION_COUNT},
    {{64, 14, {{1, {{1, {PANE_OPERATION_SHAPES}}}},
               {1, {{2, {PANE_OPERATIONS}}, {3, {PANE_CLIENTS}}}},
               {1, {{1, {PANE_RU}}}}}},
     {0, 0, {{1, {{1, {PANE_OPERATION_SHAPES}}}}}}}};

const struct screen query_screen = {
    {PANE_QUERY, PANE_SPENDERS, PANE_CLIENTS, PANE_RATIO, PANE_RU},
    {ACTION_BACK, ACTION_COPY, ACTION_WHY, ACTION_JUMP, ACTION_COPY_REQUEST, ACTION_COUNT},
    {{100, 28, {{2, {{1, {PANE_QUERY}}}},
                {1, {{3, {PANE_SPENDERS}}, {2, {PANE_CLIENTS}}}},
                {2, {{1, {PANE_RATIO}}, {1, {PANE_RU}}}}}},
     {64, 18, {{2, {{1, {PANE_QUERY}}}},
               {1, {{1, {PANE_SPENDERS}}}},
               {1, {{1, {PANE_CLIENTS}}}}}},
     {0, 0, {{1, {{1, {PANE_QUERY}}}}}}}};
/* clang-format on */
