library_sources += files(
  'cs-catalog.c',
  'cs-remote-folder.c',
  'cs-remote-profile.c',
  'cs-remote-source.c',
  'cs-remote-trace.c',
  'cs-served-object.c',
  'cs-server.c',
  'cs-ssh-config.c',
)
