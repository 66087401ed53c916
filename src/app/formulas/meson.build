app_sources += files(
  'cs-formula-button.c',
  'cs-formula-editor.c',
  'cs-formula-window.c',
)
