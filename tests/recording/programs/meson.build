# As users build theirs: optimised, without frame pointers, and without sanitizers.
add_languages('cpp', native: false)
subject_arguments = ['-O2', '-g', '-fomit-frame-pointer', '-fno-sanitize=all']
subject_options = ['b_sanitize=none', 'cpp_std=c++17']

timers = [dependency('threads'), cc.find_library('rt')]

subjects = [
  executable('thrower', 'thrower.cc',
    cpp_args: subject_arguments,
    dependencies: timers,
    override_options: subject_options,
  ),
]
foreach name, parts : {
  'worker': ['worker.c', [], [dependency('openmp')]],
  'static-worker': ['worker.c', ['-static'], []],
  'awkward': ['awkward.c', [], [dependency('dl')]],
}
  if cc.has_multi_link_arguments(parts[1] + '-pthread')
    subjects += executable(name, parts[0],
      c_args: subject_arguments + '-Wno-unknown-pragmas',
      link_args: parts[1],
      dependencies: parts[2] + timers,
      override_options: subject_options,
    )
  endif
endforeach
foreach name : ['first', 'second']
  subjects += shared_module(name, 'plugin.c',
    c_args: subject_arguments + f'-DPLUGIN=@name@_plugin',
    dependencies: timers,
    override_options: subject_options,
  )
endforeach
