library_sources += files(
  'cs-tau-columns.c',
  'cs-tau-file.c',
  'cs-tau-names.c',
  'cs-tau-open.c',
  'cs-tau-tree.c',
)
