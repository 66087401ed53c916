# The suffixes are those that Debian gives each MPI's programs.
hybrids = []
foreach suffix, package : {'mpich': 'mpich', 'openmpi': 'ompi-c'}
  mpi = dependency(package, include_type: 'system', method: 'pkg-config', required: false)
  if mpi.found()
    hybrids += executable(f'hybrid-@suffix@', 'hybrid.c',
      c_args: subject_arguments,
      dependencies: [mpi, dependency('openmp'), timers],
      override_options: subject_options,
    )
  endif
endforeach
