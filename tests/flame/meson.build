foreach name : ['boxes', 'change', 'command', 'geometry']
  test('flame-' + name,
    executable('test-' + name, f'test-@name@.c', 'fixtures.c', dependencies: test_support_dep),
    env: unit_test_environment,
    depends: callscope_cli,
    protocol: 'tap',
    suite: 'flame',
    timeout: 120,
  )
endforeach

if get_option('gui')
  test('flame-page', find_program('xvfb-run'),
    args: [
      '-a',
      'dbus-run-session',
      executable('test-page', 'test-page.c',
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
