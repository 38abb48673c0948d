<TextureAtlas imagePath="a.png"><SubTexture name="walk001" x="1" y="2" width="3" height="4" rotated="true" frameX="-1" frameY="-1" frameWidth="9" frameHeight="9" pivotX="2"/></TextureAtlas>
