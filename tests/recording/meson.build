subdir('programs')
subdir('jobs')

plain_tests += {
  'folder': 'recording',
  'names': ['attribution', 'behavior', 'names', 'samples'],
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

plain_tests += {
  'folder': 'recording',
  'names': ['folders', 'launchers', 'processes', 'warnings'],
  'helpers': ['recordings.c', 'scripts.c'],
  'depends': subjects,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}
