test('desktop-entry', find_program('desktop-file-validate'), args: desktop_entry, suite: 'data')

test('schema', find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.project_source_root() / 'data'],
  suite: 'data',
)

appstreamcli = find_program('appstreamcli', required: false, disabler: true)
test('metainfo', appstreamcli, args: ['validate', '--no-net', metainfo], suite: 'data')

test('file-types', find_program('test-file-types'),
  args: [mime_types, desktop_entry, meson.project_source_root() / 'data' / 'examples' / 'heat-16x4'],
  protocol: 'tap',
  suite: 'data',
)
