# It is measured, so it must cost only what it is told to.
touch_pages = executable('touch-pages', 'touch-pages.c',
  dependencies: dependency('threads'),
  override_options: ['b_sanitize=none'],
  c_args: '-fno-sanitize=all',
)

plain_tests += {
  'folder': 'counters',
  'names': ['cache-chart', 'events', 'given-counts', 'machine', 'stat'],
  'depends': touch_pages,
  'env': test_environment + {'TOUCH_PAGES': touch_pages.full_path()},
}
window_tests += {'folder': 'counters', 'names': ['machine-window']}
