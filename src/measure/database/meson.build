library_sources += files(
  'cs-database-folder.c',
  'cs-database-writer.c',
  'cs-draft-cells.c',
  'cs-draft.c',
  'cs-v4-meta-writer.c',
  'cs-v4-output.c',
  'cs-v4-trace-writer.c',
  'cs-v4-tree-writer.c',
  'cs-v4-values-writer.c',
)
