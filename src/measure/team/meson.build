library_sources += files(
  'cs-team.c',
  'cs-thread-team.c',
)
