# It is measured, so it must cost only what it is told to.
touch_pages = executable('touch-pages', 'touch-pages.c',
  dependencies: dependency('threads'),
  override_options: ['b_sanitize=none'],
  c_args: '-fno-sanitize=all',
)

foreach name : ['cache-chart', 'events', 'given-counts', 'machine', 'stat']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: test_support_dep),
    depends: [callscope_cli, touch_pages],
    env: unit_test_environment + {'TOUCH_PAGES': touch_pages.full_path()},
    protocol: 'tap',
    suite: 'counters',
    timeout: 120,
  )
endforeach

if get_option('gui')
  program = executable('test-machine-window', 'test-machine-window.c',
    include_directories: include_directories('..'),
    link_with: window_helpers,
    dependencies: libcallscope_app_dep,
  )
  test('machine-window', find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
