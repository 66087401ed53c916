foreach name : ['command', 'files', 'lines', 'pixels', 'positions', 'properties']
  program = executable(f'test-trace-@name@', f'test-@name@.c', dependencies: test_support_dep)
  test(f'trace-@name@', program,
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'trace',
    timeout: 300,
  )
endforeach

if get_option('gui')
  test('time-selection', find_program('xvfb-run'),
    args: [
      '-a',
      'dbus-run-session',
      executable('test-time-selection', 'test-time-selection.c',
        link_with: window_helpers,
        dependencies: [libcallscope_app_dep, test_support_dep],
      ),
    ],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
