<?xml version="1.0" encoding="UTF-8"?>
<!-- Click to focus, and a middle click to close: Alt+F4 is lost whenever openbox is renewing its key grabs. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus" /></mousebind>
      <mousebind button="Middle" action="Press"><action name="Close" /></mousebind>
    </context>
  </mouse>
</openbox_config>
