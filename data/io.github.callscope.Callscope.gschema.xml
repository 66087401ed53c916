<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="callscope">
  <schema id="io.github.callscope.Callscope" path="/io/github/callscope/Callscope/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Window size</summary>
      <description>The width and height of a new window, when it is not maximized.</description>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window maximized</summary>
      <description>Whether a new window is maximized.</description>
    </key>
    <key name="side-pane-width" type="i">
      <default>880</default>
      <summary>Width of the side pane</summary>
      <description>The width of the pane that shows a row’s details and source.</description>
    </key>
    <key name="thread-pane-share" type="d">
      <range min="0" max="1"/>
      <default>0.47</default>
      <summary>Share of the height for the details pane</summary>
    </key>
    <key name="timeline-width-share" type="d">
      <range min="0" max="1"/>
      <default>1.0</default>
      <summary>Share of the width for the timeline</summary>
    </key>
    <key name="timeline-height-share" type="d">
      <range min="0" max="1"/>
      <default>0.72</default>
      <summary>Share of the height for the timeline</summary>
    </key>
    <key name="stack-pane-share" type="d">
      <range min="0" max="1"/>
      <default>0.42</default>
      <summary>Share of the height for the call stack</summary>
    </key>
    <key name="profile-columns" type="a((ss)a(usss)a(ss))">
      <default>[]</default>
      <summary>Columns of profiles</summary>
      <description>For each profile, newest first: its path and a checksum of its metrics; the number, name, text and display of each formula; and the metric and figure of spread in each column.</description>
    </key>
    <key name="profile-column-styles" type="a((ss)a{s(is)})">
      <default>[]</default>
      <summary>Widths and titles of columns</summary>
      <description>For each profile, newest first: its path and a checksum of its metrics; and by the name of a metric, the width of its column or -1, and its title or nothing.</description>
    </key>
    <key name="profile-places" type="a((ss)a{sv})">
      <default>[]</default>
      <summary>Where profiles were left</summary>
      <description>For each profile, newest first: its path and a checksum of its metrics; and by keyword its page, view, order, zoom, selected row, threads, time and filters.</description>
    </key>
    <key name="profile-timelines" type="a((ss)a{sv}b)">
      <default>[]</default>
      <summary>Where timelines were left</summary>
      <description>For each profile, newest first: its path and a checksum of its metrics; what was visible, by keyword; and whether it was colored by kind.</description>
    </key>
    <key name="trace-positions" type="a(ssa{sv})">
      <default>[]</default>
      <summary>Saved positions in traces</summary>
      <description>For each position, newest first: the path of its profile, its name, and what was visible, by keyword.</description>
    </key>
    <key name="peak-per-cycle" type="d">
      <range min="1" max="1024"/>
      <default>4</default>
      <summary>Peak per Cycle</summary>
    </key>
    <key name="text-size" type="i">
      <range min="50" max="300"/>
      <default>100</default>
      <summary>Size of the text in tables, source, flame graphs and timelines, in percent</summary>
    </key>
    <key name="table-font" type="s">
      <default>''</default>
      <summary>Font family of tables</summary>
      <description>Also that of the flame graph and the timeline. If empty, it is the system’s.</description>
    </key>
    <key name="source-font" type="s">
      <default>''</default>
      <summary>Font family of source code</summary>
      <description>If empty, it is the system’s monospace font.</description>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="follow"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'follow'</default>
      <summary>Color scheme</summary>
      <description>Whether the style is light, dark, or follows the system.</description>
    </key>
    <key name="picture-format" type="s">
      <choices>
        <choice value="pdf"/>
        <choice value="svg"/>
        <choice value="png"/>
        <choice value="jpg"/>
      </choices>
      <default>'pdf'</default>
      <summary>The format of the last exported picture</summary>
    </key>
    <key name="picture-size" type="s">
      <default>'1600x900'</default>
      <summary>The size of the last exported picture</summary>
    </key>
    <key name="picture-text-size" type="u">
      <range min="50" max="400"/>
      <default>100</default>
      <summary>The size of its text, in percent</summary>
    </key>
    <key name="recent-profiles" type="as">
      <default>[]</default>
      <summary>Recent profiles</summary>
      <description>The profiles that were opened last, newest first.</description>
    </key>
    <key name="source-folders" type="as">
      <default>[]</default>
      <summary>Source folders</summary>
      <description>Where to look, in this order, for a source file that is neither in the database nor at its original path.</description>
    </key>
    <key name="procedure-colors" type="a(ss)">
      <default>[]</default>
      <summary>Colors of procedures</summary>
      <description>Pairs of a pattern for names, with * and ?, and a color such as “#3584e4”. The first that matches gives a procedure its color in timelines and flame graphs.</description>
    </key>
    <key name="editor-command" type="s">
      <default>''</default>
      <summary>Command of the editor</summary>
      <description>A program and its arguments, in which %f stands for the file and %l for the line. No shell runs it. If empty, an installed editor is used.</description>
    </key>
    <key name="prefer-call-site" type="b">
      <default>false</default>
      <summary>Prefer the call site</summary>
      <description>Whether the source pane shows where a function is called rather than where it is defined, if both are known.</description>
    </key>
    <key name="record-command" type="s">
      <default>''</default>
      <summary>Command to record</summary>
      <description>The command line that was recorded last.</description>
    </key>
    <key name="record-working-folder" type="s">
      <default>''</default>
      <summary>Working folder of a recording</summary>
      <description>Where the command runs. If empty, it is the folder in which Callscope was started.</description>
    </key>
    <key name="record-save-folder" type="s">
      <default>''</default>
      <summary>Folder for recordings</summary>
      <description>Where each recording gets a folder of its own. If empty, it is the working folder.</description>
    </key>
    <key name="record-cpu-time" type="b">
      <default>true</default>
      <summary>Sample CPU time</summary>
      <description>Whether a recording samples CPU time.</description>
    </key>
    <key name="record-real-time" type="b">
      <default>false</default>
      <summary>Sample real time</summary>
      <description>Whether a recording samples real time, which includes waiting.</description>
    </key>
    <key name="record-events" type="s">
      <default>''</default>
      <summary>PAPI events to sample</summary>
      <description>Further events for a recording, separated by spaces or commas.</description>
    </key>
    <key name="record-frequency" type="i">
      <range min="1" max="10000"/>
      <default>200</default>
      <summary>Samples a second</summary>
      <description>How often a recording samples each event that has no period of its own.</description>
    </key>
    <key name="record-trace" type="b">
      <default>false</default>
      <summary>Record a trace</summary>
      <description>Whether a recording keeps the time of each sample.</description>
    </key>
  </schema>
</schemalist>
