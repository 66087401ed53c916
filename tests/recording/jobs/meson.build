subjects += executable('team', 'team.c',
  c_args: subject_arguments,
  dependencies: [dependency('openmp')] + timers,
  override_options: subject_options,
)
subjects += shared_module('file-system', 'file-system.c',
  c_args: subject_arguments,
  override_options: subject_options,
)
