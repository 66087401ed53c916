app_sources += files(
  'cs-page.c',
  'cs-profile-view-actions.c',
  'cs-profile-view.c',
)
