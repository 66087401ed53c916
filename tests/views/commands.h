#pragma once

#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test.h"

/* The first metric of a sketch. */
#define INCLUSIVE "CPUTIME (sec): Sum (I)"
#define EXCLUSIVE "CPUTIME (sec): Sum (E)"
#define COSTS INCLUSIVE ";" EXCLUSIVE

#define assert_columns(profile, arguments, columns, expected)                                      \
  cs_assert_text (cs_test_read_cli_columns (profile, arguments, columns), expected)
