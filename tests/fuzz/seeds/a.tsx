<tileset tilewidth="8" tileheight="8" margin="1" spacing="1">
 <image source="a.png"/>
 <tile id="1"><objectgroup offsetx="1"><object x="1" y="2" width="4" height="3" rotation="30" class="hit"/></objectgroup></tile>
 <tile id="2"><image source="a.png"/><objectgroup>
  <object x="1" y="2" width="4" height="3"><ellipse/></object>
  <object x="1" y="2"><polygon points="0,0 4,0 0,4"/></object>
 </objectgroup></tile>
</tileset>
