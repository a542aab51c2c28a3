// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/functions.h"

#define ENTRY(enumerator, its_name, its_traits)                                                    \
  [enumerator] = {.name = (its_name), .traits = (its_traits)},

static const struct {
  const char *name;
  unsigned traits;
} functions[] = {GLA_FUNCTIONS(ENTRY)};

bool gla_has_trait(gla_function function, gla_trait trait) {
  return (functions[function].traits & trait) != 0;
}

const char *gla_function_name(gla_function function) {
  return functions[function].name;
}
