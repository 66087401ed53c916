test('shell-help', find_program('test-shell-help'),
  args: [callscope_cli, completion, cli_manual],
  protocol: 'tap',
  suite: 'data',
)

if not get_option('gui')
  subdir_done()
endif

test('desktop-entry', find_program('desktop-file-validate'), args: desktop_entry, suite: 'data')

test('accessible-names', find_program('test-accessible-names'),
  args: meson.project_source_root() / 'ui',
  suite: 'data',
)

test('schema', find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.project_source_root() / 'data'],
  suite: 'data',
)

appstreamcli = find_program('appstreamcli', required: false)

# AppStream 1.0 warns of a missing home page, and Callscope has none.
if appstreamcli.found()
  leniency = appstreamcli.version().version_compare('>= 1.0') ? ['--override=url-homepage-missing=info'] : []
  test('metainfo', appstreamcli, args: ['validate', '--no-net', leniency, metainfo], suite: 'data')
endif

test('file-types', find_program('test-file-types'),
  args: [mime_types, desktop_entry, meson.project_source_root() / 'data' / 'examples' / 'heat-16x4'],
  protocol: 'tap',
  suite: 'data',
)
