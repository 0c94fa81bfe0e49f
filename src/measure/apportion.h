/* Dealing a region's load out to its partitions by their heat, where nothing says where it went. */
#ifndef TOP429_MEASURE_APPORTION_H
#define TOP429_MEASURE_APPORTION_H

#include "measure/facts.h"

/* What cannot be known is taken three ways. */
enum demand_case { DEMAND_LEAST, DEMAND_MIDDLING, DEMAND_MOST, DEMAND_CASE_COUNT };

/* RU/s, over the whole region. */
struct region_load {
    double served, unserved;
    double lump;  /* RU of a typical operation, by RU */
    bool logged;  /* its seconds and prices are known */
    bool one_key; /* a key or a few fill a partition */
};

enum { PART_BUSIEST, PART_OTHER_FULL, PART_REST, PART_COUNT };

struct part_of_load {
    double partitions;
    double share; /* of the region's RU, that each of them is asked for */
};

/* The parts have the same numbers of partitions in every case. */
void apportion(const struct facts *region, int partitions, struct region_load load,
               enum demand_case which, struct part_of_load parts[PART_COUNT]);

#endif
