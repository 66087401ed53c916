app_sources += files(
  'cs-formula-button.c',
)
