make_samples = executable('make-samples', 'make-samples.c',
  dependencies: dependency('glib-2.0'),
  include_directories: library_includes,
)

analysis_environment = {'XDG_CACHE_HOME': meson.current_build_dir() / 'cache'}
if is_variable('callscope_analyze_mpi')
  analysis_environment += {'CALLSCOPE_ANALYZE_MPI': callscope_analyze_mpi.full_path()}
endif

plain_tests += {
  'folder': 'analyze',
  'names': ['binaries', 'cache', 'gpu', 'hpcrun', 'workers'],
  'helpers': ['measurements.c'],
  'depends': [make_samples, get_variable('callscope_analyze_mpi', [])],
  'env': test_environment + analysis_environment,
}
