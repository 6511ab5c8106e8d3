coalesce({brown: 'icBrown', seco: 'icSeco', sanchez: 'icSanchez'}[icSource], 'ic') AS icKey
