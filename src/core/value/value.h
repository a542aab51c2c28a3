// SPDX-License-Identifier: GPL-3.0-or-later
// All that the families use of a matrix.
#ifndef GLA_CORE_VALUE_VALUE_H
#define GLA_CORE_VALUE_VALUE_H

#include "core/value/compress.h"
#include "core/value/convert.h"
#include "core/value/host.h"
#include "core/value/orient.h"
#include "core/value/record.h"
#include "core/value/storage.h"
#include "core/value/survey.h"
#include "core/value/transfer.h"

#endif
