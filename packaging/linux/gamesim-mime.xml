<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gamesim">
    <comment>GameSim run</comment>
    <sub-class-of type="application/json"/>
    <icon name="gamesim"/>
    <glob pattern="*.gamesim"/>
  </mime-type>
</mime-info>
