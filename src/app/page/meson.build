app_sources += files(
  'cs-history-controls.c',
  'cs-page.c',
  'cs-pane-layout.c',
  'cs-profile-toolbar.c',
  'cs-profile-view-actions.c',
  'cs-profile-view.c',
)
