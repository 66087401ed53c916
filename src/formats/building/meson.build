library_sources += files(
  'cs-builder.c',
  'cs-column-info.c',
  'cs-cost-source.c',
)
