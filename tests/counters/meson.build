# It is measured, so it must cost only what it is told to.
touch_pages = executable('touch-pages', 'touch-pages.c',
  dependencies: dependency('threads'),
  override_options: ['b_sanitize=none'],
  c_args: '-fno-sanitize=all',
)

foreach name : ['events', 'given-counts', 'machine', 'stat']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: test_support_dep),
    depends: [callscope_cli, touch_pages],
    env: unit_test_environment + {'TOUCH_PAGES': touch_pages.full_path()},
    protocol: 'tap',
    suite: 'counters',
    timeout: 120,
  )
endforeach
