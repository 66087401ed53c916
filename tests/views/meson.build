plain_tests += {
  'folder': 'views',
  'names': [
    'calls', 'check', 'figures', 'filter-options', 'hotspots', 'one-rule', 'remainders', 'reports',
    'rows', 'statistics', 'terminal', 'tree-options', 'values',
  ],
  'helpers': ['oracle.c', 'scenario.c'],
}

# The Python that runs Meson is the one that the distribution's pandas belongs to.
test('pandas', import('python').find_installation(),
  args: [files('test-pandas'), meson.project_source_root(), callscope_cli],
  env: test_environment,
  suite: 'views',
  timeout: 120,
)
