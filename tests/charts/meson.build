foreach name : ['axis', 'export', 'histogram', 'layout', 'placement']
  test('charts-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'fixtures.c',
      dependencies: [libcallscope_dep, test_support_dep],
    ),
    env: test_environment,
    protocol: 'tap',
    suite: 'charts',
  )
endforeach
