app_sources += files(
  'cs-call-list.c',
  'cs-call-row.c',
  'cs-calls-pane.c',
)
