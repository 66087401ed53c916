subdir('programs')

plain_tests += {
  'folder': 'recording',
  'names': ['attribution', 'behavior', 'folders', 'names', 'samples'],
  'helpers': ['recordings.c'],
  'depends': subjects,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}

plain_tests += {
  'folder': 'recording',
  'names': ['emulated', 'released'],
  'helpers': ['recordings.c'],
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}
