foreach name : ['findings', 'imbalance', 'overview-command']
  test(name, executable(f'test-@name@', f'test-@name@.c', 'describe.c', dependencies: test_support_dep),
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'overview',
    timeout: 120,
  )
endforeach

if get_option('gui')
  program = executable('test-overview-page', 'test-overview-page.c',
    include_directories: include_directories('..'),
    link_with: window_helpers,
    dependencies: libcallscope_app_dep,
  )
  test('overview-page', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
