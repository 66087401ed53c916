app_sources += files(
  'cs-appearance.c',
  'cs-application.c',
  'cs-help-window.c',
  'cs-preferences-window.c',
  'cs-recent.c',
  'cs-tab-area.c',
  'cs-tab-group.c',
  'cs-welcome-page.c',
  'cs-window-actions.c',
  'cs-window.c',
)
