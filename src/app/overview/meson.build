app_sources += files(
  'cs-finding-row.c',
  'cs-overview-page.c',
  'cs-text-bin.c',
)
