<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hpctoolkit-database">
    <comment>HPCToolkit database</comment>
    <generic-icon name="io.github.callscope.Callscope"/>
    <magic priority="80">
      <match type="string" offset="0" value="HPCTOOLKITmeta"/>
      <match type="string" offset="0" value="HPCTOOLKITprof"/>
      <match type="string" offset="0" value="HPCTOOLKITctxt"/>
      <match type="string" offset="0" value="HPCTOOLKITtrce"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-hpctoolkit-experiment+xml">
    <comment>HPCToolkit XML database</comment>
    <sub-class-of type="application/xml"/>
    <generic-icon name="io.github.callscope.Callscope"/>
    <!-- The root element may follow kilobytes of DTD, so the DOCTYPE counts too. -->
    <magic priority="80">
      <match type="string" offset="0:256" value="&lt;HPCToolkitExperiment"/>
      <match type="string" offset="0:256" value="&lt;!DOCTYPE HPCToolkitExperiment"/>
      <match type="string" offset="0:256" value="&lt;!DOCTYPE hpc-experiment"/>
    </magic>
    <!-- Content is only looked at when a name fits several types. The weight is below the 50 of
         application/xml, which therefore keeps every file that the magic does not match. -->
    <glob pattern="*.xml" weight="40"/>
  </mime-type>
  <mime-type type="application/x-hpctoolkit-measurement">
    <comment>HPCToolkit measurement</comment>
    <generic-icon name="io.github.callscope.Callscope"/>
    <magic priority="80">
      <match type="string" offset="0" value="HPCRUN-profile"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-cubex">
    <comment>Cube profile</comment>
    <generic-icon name="io.github.callscope.Callscope"/>
    <glob pattern="*.cubex"/>
  </mime-type>
  <mime-type type="application/x-perf-data">
    <comment>perf recording</comment>
    <generic-icon name="io.github.callscope.Callscope"/>
    <magic priority="80">
      <match type="string" offset="0" value="PERFILE2"/>
      <match type="string" offset="0" value="2ELIFREP"/>
    </magic>
    <glob pattern="perf.data"/>
    <glob pattern="perf.data.old" weight="60"/>
  </mime-type>
</mime-info>
