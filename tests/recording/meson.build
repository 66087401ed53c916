subdir('programs')
subdir('jobs')

plain_tests += {
  'folder': 'recording',
  'names': ['attribution', 'behavior', 'names', 'openmp', 'sampler', 'samples'],
  'helpers': ['recordings.c'],
  'depends': subjects,
  'env': test_environment + {'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs'},
}

# The sampler's object suits the C library of the compiler that built it.
plain_tests += {
  'folder': 'recording',
  'names': ['link'],
  'helpers': ['recordings.c', 'scripts.c'],
  'depends': subjects,
  'env': test_environment + {
    'CALLSCOPE_SUBJECTS': meson.current_build_dir() / 'programs',
    'CALLSCOPE_CC': ' '.join(cc.cmd_array()),
    'CALLSCOPE_CXX': ' '.join(meson.get_compiler('cpp').cmd_array()),
  },
}

subdir('mpi')
plain_tests += {
  'folder': 'recording',
  'names': ['emulated', 'mpi', 'released'],
  'helpers': ['recordings.c', 'scripts.c'],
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
