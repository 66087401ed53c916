app_sources += files(
  'cs-askpass.c',
  'cs-connection-banner.c',
  'cs-remote-window.c',
)
