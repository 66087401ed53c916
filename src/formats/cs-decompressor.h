#pragma once

#include "formats/cs-file.h"

G_BEGIN_DECLS

/* Reads a gzip, bzip2, xz or zstd file. Its checksum is tested only if it is read to the end. */
typedef struct _CsDecompressor CsDecompressor;

/* NULL if @file is not compressed. @file must outlive it. */
CsDecompressor *cs_decompressor_new (const CsFile *file);
void cs_decompressor_free (CsDecompressor *self);

/* Reads the next @block, which is valid until the next call. Returns its size, 0 at the end, or
 * -1. */
gssize cs_decompressor_read (CsDecompressor *self, const void **block, GError **error);

/* How many of the file's bytes have been read. */
guint64 cs_decompressor_get_position (const CsDecompressor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDecompressor, cs_decompressor_free)

G_END_DECLS
