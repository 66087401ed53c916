app_sources += files(
  'cs-color-window.c',
)
