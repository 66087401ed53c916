library_sources += files(
  'cs-folded-open.c',
)
