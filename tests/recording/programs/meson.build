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
  'hazards': ['hazards.c', ['-Wl,-z,now'], []],
  'team': ['team.c', [], [dependency('openmp')]],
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
if not get_option('sampler_only') and cc.has_multi_link_arguments('-fsanitize=thread')
  subjects += executable('sanitized-worker', 'worker.c',
    c_args: subject_arguments + ['-Wno-unknown-pragmas', '-fsanitize=thread'],
    link_args: '-fsanitize=thread',
    dependencies: timers,
    override_options: subject_options,
  )
endif
subjects += shared_module('team', 'team.c',
  c_args: subject_arguments,
  dependencies: [dependency('openmp')] + timers,
  override_options: subject_options,
)

# The same program with LLVM's OpenMP runtime.
clang = find_program('clang-14', 'clang', required: false)
if (clang.found() and not get_option('sampler_only')
    and run_command(clang, '-fopenmp', '-fsyntax-only', '-D_GNU_SOURCE', files('team.c'),
                    check: false).returncode() == 0)
  subjects += custom_target('team-llvm',
    input: 'team.c',
    output: 'team-llvm',
    depend_files: 'burn.h',
    command: [clang, subject_arguments, '-D_GNU_SOURCE', '-fopenmp', '@INPUT@', '-o', '@OUTPUT@'],
  )
endif
