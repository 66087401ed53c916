if get_option('gui')
  program = executable('test-compare-window', 'test-compare-window.c',
    link_with: window_helpers,
    dependencies: [libcallscope_app_dep, test_support_dep],
  )
  test('compare-window', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment + {'CALLSCOPE_CLI': callscope_cli.full_path()},
    depends: [compiled_schemas, callscope_cli],
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
