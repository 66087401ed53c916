manual = custom_target(
  output: 'manual.json',
  depfile: 'manual.d',
  command: [
    find_program('../build-aux/make-manual'),
    find_program('markdown_py'),
    meson.project_source_root(),
    '@OUTPUT@',
    '@DEPFILE@',
  ],
)

# The manual has resources of its own, so that a change to it leaves the templates alone.
app_resources = [
  gnome.compile_resources('callscope-resources', 'callscope.gresource.xml', c_name: 'cs'),
  gnome.compile_resources('manual-resources', 'manual.gresource.xml',
    c_name: 'cs_manual',
    dependencies: manual,
  ),
]
