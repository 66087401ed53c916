app_sources += files(
  'cs-color-settings.c',
  'cs-color-window.c',
  'cs-page-colors.c',
)
