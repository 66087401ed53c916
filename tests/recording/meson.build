subdir('programs')
subdir('jobs')

plain_tests += {
  'folder': 'recording',
  'names': ['attribution', 'behavior', 'names', 'openmp', 'sampler', 'samples'],
  'helpers': ['recordings.c'],
  'depends': subjects,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}

subdir('mpi')
plain_tests += {
  'folder': 'recording',
  'names': ['emulated', 'mpi', 'released'],
  'helpers': ['recordings.c'],
  'depends': hybrids,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}

plain_tests += {
  'folder': 'recording',
  'names': ['folders', 'launchers', 'loops', 'processes', 'warnings'],
  'helpers': ['recordings.c', 'scripts.c'],
  'depends': subjects,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}
