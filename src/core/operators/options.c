// SPDX-License-Identifier: GPL-3.0-or-later
// The option words of gputrmm and gputrsm.
#include "core/operators/operators.h"

#include <stddef.h>
#include <strings.h>

// Two different words of one topic contradict each other.
typedef enum topic { SHAPE, SIDE, TRANSPOSITION, TOPICS } topic;

typedef struct option_word {
  const char *text;
  topic topic;
  gla_solve_options meaning;
} option_word;

static const option_word solve_words[] = {
    {"auto", SHAPE, {.part = {.automatic = true}}},
    {"lower", SHAPE, {.part = {.shape = GLA_LOWER}}},
    {"upper", SHAPE, {.part = {.shape = GLA_UPPER}}},
    {"unitlower", SHAPE, {.part = {.shape = GLA_LOWER, .unit = true}}},
    {"unitupper", SHAPE, {.part = {.shape = GLA_UPPER, .unit = true}}},
    {"left", SIDE, {.right = false}},
    {"right", SIDE, {.right = true}},
    {"transpose", TRANSPOSITION, {.transpose = true}},
    {"ctranspose", TRANSPOSITION, {.transpose = true, .conjugate = true}},
};

#define SHAPE_WORDS "\"auto\", \"lower\", \"upper\", \"unitlower\", \"unitupper\""
#define SOLVE_WORDS                                                                                \
  "use at most one of " SHAPE_WORDS "; one of \"left\", \"right\"; and one of \"transpose\", "     \
  "\"ctranspose\""

static const option_word *look_up(const char *text) {
  for (size_t i = 0; i < sizeof solve_words / sizeof *solve_words; ++i)
    if (strcasecmp(text, solve_words[i].text) == 0)
      return &solve_words[i];
  return NULL;
}

gla_status gla_parse_part(gla_part *part, const char *word, const char *role) {
  const option_word *known = look_up(word);
  if (known && known->topic == SHAPE)
    *part = known->meaning.part;
  else if (strcasecmp(word, "full") == 0)
    *part = (gla_part){.shape = GLA_FULL};
  else
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "%s must be " SHAPE_WORDS " or \"full\", not \"%.60s\"",
                    role, word);
  return GLA_OK;
}

gla_status gla_parse_solve_options(gla_solve_options *options, const char *const *words,
                                   int count) {
  const option_word *chosen[TOPICS] = {NULL};
  for (int i = 0; i < count; ++i) {
    const option_word *word = look_up(words[i]);
    if (!word)
      return GLA_FAIL(GLA_INVALID_ARGUMENT, "unknown option \"%.60s\"; " SOLVE_WORDS, words[i]);
    if (chosen[word->topic] && chosen[word->topic] != word)
      return GLA_FAIL(GLA_INVALID_ARGUMENT, "\"%s\" contradicts \"%s\"; " SOLVE_WORDS, word->text,
                      chosen[word->topic]->text);
    chosen[word->topic] = word;
  }
  *options = chosen[TRANSPOSITION] ? chosen[TRANSPOSITION]->meaning : (gla_solve_options){0};
  options->part = chosen[SHAPE] ? chosen[SHAPE]->meaning.part : (gla_part){.automatic = true};
  options->right = chosen[SIDE] && chosen[SIDE]->meaning.right;
  return GLA_OK;
}
