# Written by `cargo xtask kernels`.
lw $2, 96($4)
lw $8, 12($4)
lw $5, 80($4)
lw $3, 84($4)
lw $6, 0($6)
lw $13, 20($4)
lw $11, 92($4)
lw $12, 88($4)
or $14, $8, $6
362:
andi $9, $7, 255
lw $10, 72($4)
andi $6, $14, 8
addu $8, $12, $9
srl $7, $7, 8
subu $8, $11, $8
srlv $7, $7, $13
lw $13, 76($4)
sll $7, $7, 2
xor $3, $7, $3
addu $3, $5, $3
subu $7, $3, $10
bltz $8, 632f
sra $5, $7, 31
642:
and $5, $7, $5
subu $3, $3, $5
subu $5, $3, $13
sra $3, $5, 31
and $3, $5, $3
addu $7, $3, $13
lw $3, 0($7)
addiu $5, $9, -4
bne $6, $0, 722f
sll $5, $5, 22
732:
addu $2, $12, $9
sw $2, 88($4)
addu $2, $3, $5
sw $2, 0($12)
sw $12, 0($7)
382:
move $2, $0
jr $31
addiu $29, $29, 0
632:
ori $2, $0, 1
b 382b
sw $2, 124($4)
722:
subu $6, $3, $2
subu $2, $12, $3
or $2, $6, $2
bltz $2, 792f
nop
802:
b 732b
nop
792:
andi $6, $14, 8
addu $2, $9, $6
addu $2, $12, $2
subu $2, $11, $2
bltz $2, 882f
nop
892:
bne $6, $0, 912f
nop
922:
b 802b
nop
882:
ori $2, $0, 1
b 382b
sw $2, 124($4)
912:
addu $6, $12, $9
lw $8, 104($4)
lui $2, 256
addiu $9, $9, 8
addu $2, $3, $2
move $3, $6
sw $2, 0($6)
b 922b
sw $8, 4($6)
