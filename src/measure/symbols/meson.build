library_sources += files(
  'cs-address-ranges.c',
  'cs-binaries.c',
  'cs-binary.c',
  'cs-binary-file.c',
  'cs-debug-info.c',
  'cs-downloads.c',
  'cs-name-loss.c',
  'cs-stubs.c',
  'cs-symbol-table.c',
)
