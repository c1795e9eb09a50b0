# Written by `cargo xtask kernels`.
lw $3, 16($6)
lw $10, 12($5)
lw $8, 0($5)
lw $9, 8($5)
lw $2, 0($4)
lw $4, 4($5)
lw $5, 12($6)
lw $6, 20($6)
addu $3, $4, $3
lui $11, 7
addiu $4, $10, 2
addu $14, $2, $7
ori $15, $11, 65528
addu $24, $9, $6
addu $25, $8, $5
232:
lw $8, 20($14)
lw $7, 28($14)
lw $6, 12($14)
lw $5, 8($14)
subu $11, $6, $3
sra $6, $7, 31
xor $7, $7, $6
sra $6, $11, 31
xor $10, $11, $6
lw $13, 24($14)
subu $12, $5, $25
sra $6, $8, 31
sra $5, $12, 31
xor $5, $12, $5
xor $9, $8, $6
subu $5, $5, $9
lw $6, 16($14)
sra $8, $13, 31
xor $8, $13, $8
subu $10, $10, $8
subu $10, $10, $4
subu $5, $5, $4
and $5, $5, $10
lw $13, 0($14)
subu $10, $6, $24
sra $6, $10, 31
xor $6, $10, $6
subu $6, $6, $7
subu $6, $6, $4
and $5, $5, $6
bltz $5, 602f
and $6, $13, $15
612:
bltz $5, 752f
nop
762:
bne $6, $0, 232b
addu $14, $2, $6
252:
move $2, $0
jr $31
addiu $29, $29, 0
602:
mult $12, $12
mfhi $5
nop
nop
mult $11, $11
mfhi $11
addu $5, $5, $11
nop
mult $10, $10
mfhi $10
addu $5, $5, $10
addu $8, $9, $8
mult $4, $4
mfhi $9
subu $5, $5, $9
addu $7, $8, $7
mult $7, $7
mfhi $7
subu $5, $5, $7
b 612b
addiu $5, $5, -2
752:
lui $5, 8
or $5, $13, $5
b 762b
sw $5, 0($14)
