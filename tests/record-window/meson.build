# A sanitizer cannot run behind the preloaded sampler.
subject = executable('subject', 'subject.c', override_options: ['b_sanitize=none'])

with_programs = environment(test_environment)
with_programs.prepend('PATH', meson.project_build_root() / 'src' / 'cli', meson.current_build_dir())

window_tests += {
  'folder': 'record-window',
  'names': ['record-window'],
  'depends': subject,
  'env': with_programs,
}
