if get_option('gui') and get_option('measure')
  # A sanitizer cannot run behind the preloaded sampler.
  subject = executable('subject', 'subject.c', override_options: ['b_sanitize=none'])
  program = executable('test-record-window', 'test-record-window.c',
    link_with: window_helpers,
    dependencies: [libcallscope_app_dep, test_support_dep],
  )
  with_programs = environment(window_test_environment)
  with_programs.prepend('PATH', meson.project_build_root() / 'src' / 'cli', meson.current_build_dir())
  test('record-window', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: with_programs,
    depends: [compiled_schemas, callscope_cli, sampler, subject],
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
