foreach name : ['positions', 'text-size', 'window']
  test(f'timeline-@name@', find_program('xvfb-run'),
    args: [
      '-a',
      'dbus-run-session',
      executable(f'test-timeline-@name@', f'test-timeline-@name@.c', 'timeline-driver.c',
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
endforeach
