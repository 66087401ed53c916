library_sources += files(
  'cs-address-ranges.c',
  'cs-binaries.c',
  'cs-binary.c',
  'cs-debug-info.c',
  'cs-symbol-table.c',
)
